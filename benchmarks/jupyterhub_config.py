"""The course's part of a JupyterHub configuration. docs/jupyterhub.md explains it."""

c = get_config()  # noqa: F821

# As each student's server starts, and as that student, add any lessons that their folder lacks.
c.Spawner.cmd = ["sh", "-c", 'gdkit new ~/gdkit > /dev/null; exec jupyterhub-singleuser "$@"', "sh"]
c.Spawner.default_url = "/lab/tree/gdkit/01_scalar_descent.ipynb"
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1"}  # tiny arrays gain nothing from threads
c.Spawner.http_timeout = 120
