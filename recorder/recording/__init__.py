"""Recording a match as it is played."""
