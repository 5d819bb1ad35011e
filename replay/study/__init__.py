"""Lines that were not played: tried by a reader, dealt by luck, or played by the engine."""
