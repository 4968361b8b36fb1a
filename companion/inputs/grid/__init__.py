"""Playing from a USB sensor grid."""

from calibration.sensors.procedure import Step
from companion.inputs.grid.device import SensorGrid, list_ports
from companion.inputs.grid.guide import CalibrationGuide
from companion.inputs.grid.input import GridInput
from companion.inputs.grid.view import GridView
from firmware_bridge.transport import Port

__all__ = ["CalibrationGuide", "GridInput", "GridView", "Port", "SensorGrid", "Step", "list_ports"]
