"""The abstract evaluator. It follows the IR and never runs the code of a suite."""
