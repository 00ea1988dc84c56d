"""The log, the dice protocol, replay, audit and the workers."""
