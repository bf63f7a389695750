"""Pictures of a DRS as nested boxes. They are imported only when one is drawn."""
