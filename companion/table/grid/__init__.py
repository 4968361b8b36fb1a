"""Playing from a USB sensor grid."""

from calibration.sensors.procedure import Step
from companion.table.grid.device import SensorGrid, list_ports
from companion.table.grid.guide import CalibrationGuide
from companion.table.grid.referee import GridReferee
from companion.table.grid.view import GridView
from firmware_bridge.transport import Port

__all__ = ["CalibrationGuide", "GridReferee", "GridView", "Port", "SensorGrid", "Step", "list_ports"]
