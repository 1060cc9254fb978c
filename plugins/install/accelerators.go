package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/pjrtgo/pjrtgo/plugins/cuda"
	"github.com/pjrtgo/pjrtgo/plugins/internal/workshop"
)

// downloadLibtpu has pip choose and fetch the wheel, so that the user's index, proxy and
// constraints apply. Nothing is installed into Python.
func downloadLibtpu(ctx context.Context, w *workshop.Workshop) (string, error) {
	const otherWay = "install pip (`sudo apt-get install python3-pip`), or give libtpu's wheel with --from"
	python, err := exec.LookPath("python3")
	if err != nil {
		return "", errors.New("python3 is not on PATH: " + otherWay)
	}
	w.Say("getting libtpu with pip")
	_, err = w.Run(ctx, python, "-m", "pip", "download", "--no-input", "--disable-pip-version-check", "--no-deps", "--only-binary", ":all:", "--dest", "wheel", "libtpu")
	if err != nil && strings.Contains(err.Error(), "No module named pip") {
		return "", fmt.Errorf("%s has no pip: %s", python, otherWay)
	}
	if err != nil {
		return "", err
	}
	wheels, err := os.ReadDir(w.Scratch("wheel"))
	if err != nil || len(wheels) != 1 {
		return "", errors.Join(fmt.Errorf("pip left %d files, not one wheel", len(wheels)), err)
	}
	return installFile(ctx, w, w.Scratch("wheel", wheels[0].Name()), "")
}

const (
	cudaPackage = "jaxlib=0.10.2=cuda129_py312h3bf43a3_201"
	cudaPlugin  = "lib/python3.12/site-packages/jax_plugins/xla_cuda12/xla_cuda_plugin.so"

	condaLabel       = "conda-"
	fullLabel        = condaLabel + "0.10.2-full-"
	compileOnlyLabel = condaLabel + "0.10.2-compile-only-"
)

// cudaCompileOnly is what the plugin needs in order to load and compile. Running needs
// cuBLAS, cuDNN, NCCL and the rest of the package's dependencies.
var cudaCompileOnly = []string{
	"--no-deps", cudaPackage, "libabseil=20260107.1", "libgrpc=1.78.1", "libprotobuf=6.33.5", "libre2-11=2025.11.05",
	"onednn=3.13.4=threadpool*", "c-ares", "openssl=3", "libzlib", "libstdcxx", "libgcc",
	"cuda-nvcc-tools=12.9.86", "cuda-nvvm-tools=12.9.86",
}

func cudaRecipe(update bool) recipe {
	label, packages, size := fullLabel, []string{cudaPackage}, "with CUDA's libraries, several GB"
	var env []string
	if !cuda.HasDriver(os.DirFS("/")) {
		label, packages, size = compileOnlyLabel, cudaCompileOnly, "compile-only, since this machine has no GPU"
		env = []string{"CONDA_OVERRIDE_CUDA=12.9"} // conda otherwise insists on a driver
	}
	return recipe{
		satisfiedBy: func(current string) bool {
			return !update && (!strings.HasPrefix(current, condaLabel) || strings.HasPrefix(current, label) || strings.HasPrefix(current, fullLabel))
		},
		make: func(ctx context.Context, w *workshop.Workshop) (string, error) {
			if _, err := workshop.FindConda(); err != nil {
				return "", fmt.Errorf("%w; or run `pip install \"jax[cuda12]\"`, whose plugin is found where it lies", err)
			}
			// A prefix is made in place, so it needs a name other than that of the one in use.
			prefix := filepath.Join(w.Dir, label+"a")
			if currentLabel(w) == label+"a" {
				prefix = filepath.Join(w.Dir, label+"b")
			}
			w.Say("getting %s from conda-forge (%s)", cudaPackage, size)
			if err := w.CreateConda(ctx, prefix, env, packages...); err != nil {
				return "", errors.Join(err, os.RemoveAll(prefix))
			}
			path := filepath.Join(prefix, cudaPlugin)
			_, err := os.Stat(path)
			return path, err
		},
	}
}
