"""The Perceptron's margin and its convergence proof."""
