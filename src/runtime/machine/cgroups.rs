//! The memory limits of Linux's control groups, in both of their versions.

use std::fs::read_to_string;
use std::path::Path;

/// The names in one version of Linux's memory controller.
struct Controller {
    /// How `/proc/self/cgroup` lists it, which is also its folder.
    name: &'static str,
    /// Past any of these, a process is killed or slowed to a crawl.
    limits: &'static [&'static str],
    /// The line of `memory.stat` that leaves out the page cache, which gives way when memory is wanted.
    resident: &'static str,
}

const CONTROLLERS: [Controller; 2] = [
    Controller { name: "memory", limits: &["memory.limit_in_bytes"], resident: "total_rss " },
    Controller { name: "", limits: &["memory.max", "memory.high"], resident: "anon " },
];

/// The least that is free in the process's cgroup or in any above it. Slurm and systemd set their limits on the way up.
pub(super) fn free_in_cgroups(membership: &str, mount: &Path) -> Option<u64> {
    let free_under = |line: &str| {
        let (names, cgroup) = line.split_once(':')?.1.split_once(':')?;
        let controller = CONTROLLERS.iter().find(|known| names.split(',').any(|name| name == known.name))?;
        let levels = Path::new(cgroup.trim_start_matches('/')).ancestors();
        levels.filter_map(|level| controller.free_in(&mount.join(controller.name).join(level))).min()
    };
    membership.lines().filter_map(free_under).min()
}

impl Controller {
    fn free_in(&self, cgroup: &Path) -> Option<u64> {
        let read = |file: &str| read_to_string(cgroup.join(file)).unwrap_or_default();
        let limit: u64 = self.limits.iter().filter_map(|file| read(file).trim().parse().ok()).min()?;
        let resident =
            read("memory.stat").lines().find_map(|line| line.strip_prefix(self.resident)?.parse().ok());
        Some(limit.saturating_sub(resident.unwrap_or(0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_on_the_way_up_holds() {
        let mount = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job_1/memory.max", "5000\n"),
            ("slurm/job_1/memory.stat", "anon 1000\nfile 3000\nanon_thp 7\n"),
            ("slurm/job_1/step_0/memory.max", "max\n"),
            ("user.slice/memory.high", "700\n"),
            ("memory/memory.limit_in_bytes", "8000\n"),
            ("memory/job/memory.limit_in_bytes", "3000\n"),
            ("memory/job/memory.stat", "rss 1\ntotal_rss 500\ntotal_rss_huge 0\n"),
        ] {
            let path = mount.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        for (membership, free) in [
            ("0::/slurm/job_1/step_0\n", Some(4000)),
            ("0::/slurm/job_2\n", Some(9000)),
            ("0::/user.slice/a:b.scope\n", Some(700)),
            ("5:cpu:/slurm\n4:blkio,memory:/job/task\n0::/\n", Some(2500)),
            // A container may see its own cgroup at the top, under the path that it has outside.
            ("4:memory:/docker/1234\n", Some(8000)),
            ("0::/\n", None),
            ("", None),
        ] {
            assert_eq!(free_in_cgroups(membership, mount.path()), free, "{membership}");
        }
    }
}
