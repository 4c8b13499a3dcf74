"""An Android app and its transition graph, read without a device."""
