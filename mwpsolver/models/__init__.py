"""The solvers, as LightningModules. Each turns problems into ranked lists of equations."""
