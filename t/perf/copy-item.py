"""copy-item.py <folder of item-0> <count>: writes copies of it, each with records that are about a file of its own."""
import hashlib
import shutil
import sys
from pathlib import Path

model = Path(sys.argv[1])
Path("src").mkdir()
for number in range(1, int(sys.argv[2])):
    item = f"item-{number}"
    folder = shutil.copytree(model, model.with_name(item))
    shutil.copy("greet.sh", f"src/{item}.sh")
    for record in list(folder.glob("decisions/*.yaml")):
        text = record.read_bytes().replace(b"item-0", item.encode()).replace(b"path: greet.sh", f"path: src/{item}.sh".encode())
        digest = hashlib.sha1(b"blob %d\0%s" % (len(text), text)).hexdigest()
        record.unlink()
        record.with_name(f"{record.name[:-len('123456789012.yaml')]}{digest[:12]}.yaml").write_bytes(text)
