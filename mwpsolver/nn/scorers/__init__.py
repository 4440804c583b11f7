"""The network that scores a problem's candidate equations, its inputs and its losses."""
