"""Files made from a link: the offline player, pictures, waveforms, counters and the scenario."""
