"""Sources of observations, and the tracker that turns them into moves."""
