"""Playing from a USB sensor grid."""

from calibration.sensors.procedure import CalibrationStep
from companion.inputs.grid.device import SensorGrid, list_ports
from companion.inputs.grid.grid_view import GridView
from companion.inputs.grid.guide import CalibrationGuide
from companion.inputs.grid.input import GridInput
from firmware_bridge.transport import Port

__all__ = ["CalibrationGuide", "CalibrationStep", "GridInput", "GridView", "Port", "SensorGrid", "list_ports"]
