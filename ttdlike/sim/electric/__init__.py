"""The overhead: its wires and switches, poles, batteries and power supply."""
