import pytest

from rlprob.stream.phone.service import PhoneService
from tests.support.phone import phone_settings
from tests.support.processes import until


@pytest.fixture
def settings():
    return phone_settings()


@pytest.fixture
def problems():
    return []


@pytest.fixture
def service(home, problems):
    """Not turned on."""
    service = PhoneService(home, problems.append)
    yield service
    service.stop()


@pytest.fixture
def phone(service, settings):
    service.apply(settings)
    until(lambda: service.url)
    return service
