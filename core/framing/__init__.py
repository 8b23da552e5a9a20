"""What the player's camera meets: parts that cut its near plane, and arms whose ends show."""
