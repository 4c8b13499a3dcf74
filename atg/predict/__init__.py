"""Launches that the static analysis probably missed, from a trained graph network."""

from atg.predict.predictor import Predictor

__all__ = ["Predictor"]
