"""One page about a lesson. Start at `report`."""
