"""What the mining benchmarks share: running the program, and finding the sets of a corpus."""
import glob
import json
import os
import subprocess
import time

PROGRAM = os.environ.get("SPECMINE", "build/specmine")
NINE = ("ArrayList HashMap Hashtable LinkedList NumberFormatStringTokenizer Signature Socket "
        "StackAr ZipOutputStream").split()


def sets_in(folder):
    """The paths, without extension, of the traces there that have a reference."""
    return sorted(path[:-4] for path in glob.glob(os.path.join(folder, "*.fsm"))
                  if os.path.exists(path[:-4] + ".traces"))


def mine(*arguments):
    done = subprocess.run([PROGRAM, "mine", "--json", *arguments], capture_output=True, check=True)
    return json.loads(done.stdout)


def measure(*command):
    """(CPU seconds, wall seconds, peak MiB, standard output and error) of one run."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    output = child.stdout.read().decode()
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit("%s failed:\n%s" % (" ".join(command), output))
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1024, output


def row(*cells):
    print("|", " | ".join("%.1f" % c if isinstance(c, float) else str(c) for c in cells), "|", flush=True)


def header(*titles):
    print()
    row(*titles)
    row("---", *["--:"] * (len(titles) - 1))
