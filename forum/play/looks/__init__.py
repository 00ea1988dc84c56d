"""What makes a game look its own: its banner and colours, its cast, and its latest passage."""
