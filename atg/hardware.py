"""Where a model trains. Only training imports this module, since it needs torch."""

import torch

from atg.errors import InputError


def choose_device(wanted: str | None) -> str:
    if wanted == "cuda" and not torch.cuda.is_available():
        raise InputError("torch finds no CUDA device")
    return wanted or ("cuda" if torch.cuda.is_available() else "cpu")


def trained_on(device: str) -> dict[str, str]:
    """For a model's card."""
    hardware = torch.cuda.get_device_name() if device == "cuda" else "CPU"
    return {"hardware": hardware, "torch": str(torch.__version__)}
