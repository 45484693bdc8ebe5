"""Questions about how citizens travel: their journeys, and the trips that they give up."""
