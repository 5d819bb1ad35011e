"""Works out what happened in turns that nobody recorded, from the table that they left."""
