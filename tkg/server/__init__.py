"""The graph's doors: HTTP with its page, and MCP."""
