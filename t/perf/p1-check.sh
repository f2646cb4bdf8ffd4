# shellcheck shell=sh
specs check
compare "one item / git rev-parse HEAD" 2.5 "git loop-check $ITEM" "git rev-parse HEAD"
git ls-files -s docs/specs | cut -d' ' -f2 >"$SCRATCH/blobs"
compare "--all / git cat-file --batch of the same files" 2 "git loop-check --all" \
	"git cat-file --batch <$SCRATCH/blobs" --shell sh
memory "--all" 64 git loop-check --all
mkdir .the-loop && git loop-graph --format yaml >.the-loop/with.yaml
sed '/hook: trace-artifacts$/,+1d; /trace-artifacts/d' .the-loop/with.yaml >.the-loop/without.yaml
for graph in with without; do
	echo "graph: .the-loop/$graph.yaml" >.the-loop/policy.yaml && pack && git tag $graph
done
compare "--all with / without the plan and trace rules" 1.2 "git loop-check --all --rev with" \
	"git loop-check --all --rev without"
