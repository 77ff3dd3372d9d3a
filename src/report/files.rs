//! A report as files in a folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::table::write_csv;
use super::{Report, html};
use crate::error::{Error, Result};
use crate::runtime::Job;

type Writer<'a> = Box<dyn Fn(&mut File) -> io::Result<()> + Send + Sync + 'a>;

impl Report {
    /// Writes `report.html`, `summary.json`, the CSV files, and each plot as SVG and PNG, and
    /// returns the page's path. The folder is made if need be.
    ///
    /// Files of those names are replaced, once all are written. Nothing else in the folder is touched.
    pub fn write_to(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        self.write_as_job(folder.as_ref(), &Job::new())
    }

    /// Like [`Report::write_to`], with progress. If the job is cancelled, no file is replaced.
    pub fn write_as_job(&self, folder: &Path, job: &Job) -> Result<PathBuf> {
        job.begin("writing the report", None);
        fs::create_dir_all(folder).map_err(Error::file("make the folder", folder))?;
        let files = self.files(job);
        if let Some(taken) = files.iter().map(|(name, _)| folder.join(name)).find(|path| path.is_dir()) {
            return Err(Error::file("write", &taken)(io::ErrorKind::IsADirectory.into()));
        }
        let staging = tempfile::Builder::new().prefix(".retrograde-").tempdir_in(folder);
        let staging = staging.map_err(Error::file("write in", folder))?;
        files.par_iter().try_for_each(|(name, write)| {
            let written = File::create_new(staging.path().join(name)).and_then(|mut file| write(&mut file));
            written.map_err(Error::file("write", &folder.join(name)))
        })?;
        job.check()?;
        for (name, _) in &files {
            let path = folder.join(name);
            fs::rename(staging.path().join(name), &path).map_err(Error::file("write", &path))?;
        }
        Ok(folder.join(PAGE))
    }

    fn files<'a>(&'a self, job: &'a Job) -> Vec<(String, Writer<'a>)> {
        let mut files: Vec<(String, Writer)> = Vec::new();
        let mut listed: Vec<(&str, &str)> = Vec::new();
        if let Some(summary) = &self.summary {
            files.push((SUMMARY.into(), Box::new(|file| file.write_all(summary.as_bytes()))));
            listed.push((SUMMARY, "The figures of this page, for programs"));
        }
        for data in &self.data_files {
            let rows = || (data.rows)().take_while(|_| job.advance(1).is_ok());
            files.push((data.name.clone(), Box::new(move |file| write_csv(file, &data.header, &mut rows()))));
            listed.push((&data.name, &data.description));
        }
        for plot in self.plots() {
            for &scale in plot.scales() {
                let stem = plot.file_stem(scale);
                files.push((
                    format!("{stem}.svg"),
                    Box::new(move |file| file.write_all(plot.svg(scale).as_bytes())),
                ));
                files.push((format!("{stem}.png"), Box::new(move |file| file.write_all(&plot.png(scale)))));
            }
        }
        files.push((PAGE.into(), Box::new(move |file| file.write_all(html::page(self, &listed).as_bytes()))));
        files
    }
}

const PAGE: &str = "report.html";
const SUMMARY: &str = "summary.json";
