"""What a room of people needs: teams, queues, the log, moderation, and lending robots."""
