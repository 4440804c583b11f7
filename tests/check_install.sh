#!/usr/bin/env bash
# Install from a wheel and from a git URL, and with each train and solve outside the checkout.
# The dependencies are those of the given Python; the package itself comes from the install alone.
set -euo pipefail
python=$1
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
dependencies=$("$python" -c "import sysconfig; print(sysconfig.get_path('purelib'))")

"$python" -m build --wheel --outdir dist "$root" > build.log 2>&1 || { cat build.log; exit 1; }
for source in "git+file://$root" dist/*.whl; do
    rm -rf env run
    "$python" -m venv --without-pip env
    "$python" -m pip --python env/bin/python install --quiet --no-deps "$source"
    # A path named in a .pth file has its own .pth files ignored, and so the editable install too.
    echo "$dependencies" > "$(env/bin/python -c "import sysconfig; print(sysconfig.get_path('purelib'))")/dependencies.pth"
    env/bin/python -c "import mwpsolver, sys; assert mwpsolver.__file__.startswith(sys.prefix)"
    env/bin/python -m mwpsolver.train model=nt_lstm data=starter trainer.max_epochs=1 output_dir=run > /dev/null
    env/bin/mwpsolver solve run "Ana has 9 figs and eats 2. How many remain?" | grep "equation: x="
done
env/bin/mwpsolver solve school "130 pupils go on a trip. A bus holds 40. How many buses are needed?" | grep "answer: *4$"
