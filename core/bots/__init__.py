"""The five levels of bot, their matches, and the parts that games build judges from."""
