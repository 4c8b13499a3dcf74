"""Weight files: arrays and a JSON card in safetensors, so that loading one runs no code."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from atg.errors import InputError
from atg.storage import write_whole

Arrays = dict[str, NDArray[Any]]
Card = dict[str, Any]


def shipped(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.safetensors")


def read_weights(path: Path, kind: str) -> tuple[Arrays, Card]:
    try:
        with safe_open(path, framework="numpy") as file:
            card = json.loads((file.metadata() or {})[kind])
            names = file.keys()
            return {name: file.get_tensor(name) for name in names}, card
    except (OSError, SafetensorError, TypeError, ValueError) as error:
        raise InputError(f"cannot read {path} as {kind} weights: {error}") from error
    except KeyError:
        raise InputError(f"{path} holds no {kind} weights") from None


def write_weights(path: Path, kind: str, arrays: Mapping[str, NDArray[Any]], card: Card) -> None:
    # One metadata key, because safetensors writes several in no fixed order.
    write_whole(path, save(dict(arrays), metadata={kind: json.dumps(card, sort_keys=True)}))
