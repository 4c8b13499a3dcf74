"""An APK, presented as the project that it was built from."""
