//! Summing up times, and reading a process's memory and CPU time from `/proc`.

use std::time::Duration;

pub fn tell(what: &str, mut times: Vec<Duration>, peer: Option<Duration>) -> Duration {
    times.sort();
    let median = times[times.len() / 2];
    let slow = times[times.len() * 95 / 100];
    let ratio =
        peer.map(|peer| format!(", {:.2} of fzf's", median.as_secs_f64() / peer.as_secs_f64()));
    println!(
        "{what}: {} times, median {median:.2?}, 95th percentile {slow:.2?}{}",
        times.len(),
        ratio.unwrap_or_default()
    );
    median
}

pub fn resources(process: u32) {
    let process = format!("/proc/{process}");
    let running = || -> u64 {
        let nanoseconds = |task: std::fs::DirEntry| {
            let schedstat = std::fs::read_to_string(task.path().join("schedstat")).ok()?;
            schedstat.split(' ').next()?.parse::<u64>().ok()
        };
        std::fs::read_dir(format!("{process}/task"))
            .unwrap()
            .flatten()
            .filter_map(nanoseconds)
            .sum()
    };
    // The thread that writes the recovery copy must have ended.
    std::thread::sleep(Duration::from_secs(1));
    let before = running();
    std::thread::sleep(Duration::from_secs(10));
    println!("CPU time in 10 idle seconds: {:.2?}", Duration::from_nanos(running() - before));
    let status = std::fs::read_to_string(format!("{process}/status")).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    println!("peak memory: {}", peak.trim());
}
