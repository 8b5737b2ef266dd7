"""The offline voice judge. Only `ear` is imported by the daemon; the rest needs the `voice` extra."""
