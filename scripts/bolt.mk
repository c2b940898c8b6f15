# Lays out the code of the files in $(work) by a profile of the command, into $(work)/optimized.
# dist.sh runs it. The libraries have the command's code, so its profile serves them too.

bolt = "$(tools)/llvm-bolt"
objcopy = "$(tools)/llvm-objcopy"
training = test/bench/train.py test/bench/workloads.py $(wildcard test/bench/*/*.mlir)

.DELETE_ON_ERROR:
.SECONDARY:

$(work)/optimized/%: $(work)/% $(work)/profile.fdata
	@mkdir -p $(@D)
	$(bolt) $< -o $@ --data=$(work)/profile.fdata --use-gnu-stack --reorder-blocks=ext-tsp \
	  --reorder-functions=cdsort --split-functions --split-all-cold --split-eh >$@.log 2>&1 \
	  || { tail $@.log; exit 1; }
	grep 'have non-empty execution profile' $@.log

$(work)/profile.fdata: $(work)/instrumented $(training)
	rm -rf $(work)/runs && mkdir $(work)/runs
	PYTHONPATH=test/tools python3 test/bench/train.py $<
	"$(tools)/merge-fdata" -q -o $@ $(work)/runs/*
	rm -r $(work)/runs

# A run would drop its profile at a very long name, as a few of MLIR's are.
$(work)/instrumented: $(work)/mlir-hsaco
	"$(tools)/llvm-nm" --just-symbol-name $< | sort -u | awk 'length > 2000 { print $$0, "long_name_" NR }' >$@.names
	$(objcopy) --redefine-syms=$@.names $< $@.input
	$(bolt) $@.input -o $@ --instrument --instrumentation-file="$(abspath $(work))/runs/run" \
	  --instrumentation-file-append-pid >$@.log 2>&1 || { tail $@.log; exit 1; }
