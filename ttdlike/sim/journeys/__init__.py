"""The journey planner: how to get from door to door on foot and by public transport."""
