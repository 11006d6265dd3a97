"""The verifiers of the three navigation tasks whose camera is fixed."""
