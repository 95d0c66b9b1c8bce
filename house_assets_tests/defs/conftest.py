import dagster as dg
import pytest

from house_assets.defs.build import JOB, build_definitions


@pytest.fixture
def materialize(user):
    """Materialize a partition as the UI does, with no tags of the commands'."""

    def run(partition=None, *assets, **options):
        job = build_definitions(user.project).resolve_job_def(JOB)
        return job.execute_in_process(
            partition_key=partition,
            asset_selection=[dg.AssetKey(name) for name in assets] or None,
            raise_on_error=False,
            **options,
        )

    return run
