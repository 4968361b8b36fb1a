"""Reading games on a square grid."""
