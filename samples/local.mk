generated_samples = \
	samples/library.fsm samples/library.traces samples/editor.fsm samples/editor.traces \
	samples/lift.fsm samples/lift.traces samples/oven.fsm samples/oven.traces \
	samples/player.fsm samples/player.traces samples/printer.fsm samples/printer.traces
nobase_dist_pkgdata_DATA += samples/lessons.tsv samples/zip-stream.traces $(generated_samples)
