"""The whole weapon: the move controller and the feel solver together."""
