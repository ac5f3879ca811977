"""What is on stage at one instant, as plain data. No Qt."""
