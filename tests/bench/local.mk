# make bench SHARED=folder [BENCHMARKS="speed keys"]; the folder holds corpus/, formats/ and tools/.
SHARED = $(srcdir)/../shared
BENCHMARKS = speed keys formats accuracy logs record synth triage alike prose
.PHONY: bench
bench: specmine
	@test -d "$(SHARED)" || { echo "usage: make bench SHARED=folder" >&2; exit 2; }
	@shared=`cd "$(SHARED)" && pwd`; cd $(srcdir); for name in $(BENCHMARKS); do \
		echo "## $$name"; SPECMINE=$(abs_builddir)/specmine tests/bench/$$name "$$shared" || exit; \
	done
