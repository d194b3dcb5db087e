"""The parts of mail that the service and the worker share."""
