"""Put many questions to a function, whatever it remembers and whatever it leaves to chance."""
