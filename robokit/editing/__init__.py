"""Changing one kit: safe saves, history, and the rules and arenas that a page writes."""
