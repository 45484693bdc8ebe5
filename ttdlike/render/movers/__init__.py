"""What is drawn afresh in every frame: vehicles, poles, people and sparks."""
