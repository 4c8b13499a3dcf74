"""Everything that decides a training run."""

from typing import Literal

from msgspec import Struct

from atg.predict.features import Design


class Settings(Struct, frozen=True):
    design: Design = Design()
    seed: int = 0
    epochs: int = 80
    learning_rate: float = 0.005
    weight_decay: float = 1e-5
    dropout: float = 0.3
    apps_a_batch: int = 32
    sampling: Literal["full", "balanced"] = "full"
    # What of a trigger widget is reconstructed; "none" turns that loss off.
    widgets: Literal["both", "type", "summary", "none"] = "both"
    learn_link_weight: bool = False
    consistency: bool = True
    bootstrapping: bool = False
    noise: Literal["false-positive", "flip"] = "false-positive"
    noise_rate: float = 0.0
