"""What only a server stores: clocks, chat, codes, keys and the club."""
