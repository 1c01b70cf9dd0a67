//! Changing a warehouse's files so that a crash at any point does no harm.
//!
//! New files are staged out of readers' sight, and moved into place only once all are on disk. The
//! bookmark moves last, so until then a run finds the same work to do.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::platform::data_folder::if_present;
use crate::services::analytics::schema::TABLES;

// Spark and Arrow pass over names that begin so.
pub const BOOKMARK: &str = "_turnstone.json";
const LOCK: &str = "_turnstone.lock";
const STAGING: &str = "_staging";

/// The moment that the folder's files are at least as new as.
#[derive(Default, Serialize, Deserialize)]
pub struct Bookmark {
    pub site: String,
    pub build: String,
    pub stamp: i64,
}

/// Paths that go in and out are relative to it.
pub struct Folder {
    root: PathBuf,
    _lock: File,
}

impl Folder {
    /// Makes the folder if it is missing.
    pub fn lock(root: &Path) -> Result<Self> {
        let unusable = || format!("cannot write in the folder {}", root.display());
        fs::create_dir_all(root).with_context(unusable)?;
        let lock = File::create(root.join(LOCK)).with_context(unusable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { root: root.to_owned(), _lock: lock }),
            Err(TryLockError::WouldBlock) => bail!("another export is using {}", root.display()),
            Err(TryLockError::Error(error)) => Err(error).with_context(unusable),
        }
    }

    /// Makes sure that the files are this site's to replace, and clears up after a stopped run.
    pub fn claim(&self, site: &str) -> Result<Bookmark> {
        let bookmark = self.bookmark()?;
        let root = self.root.display();
        match &bookmark {
            Some(found) => ensure!(found.site == site, "{root} is another site's warehouse"),
            None => self.require_no_tables()?,
        }
        if_present(fs::remove_dir_all(self.root.join(STAGING)))?;
        fs::create_dir(self.root.join(STAGING))?;
        if let Some(bookmark) = bookmark {
            return Ok(bookmark);
        }
        let bookmark = Bookmark { site: site.to_owned(), ..Bookmark::default() };
        self.set_bookmark(&bookmark)?;
        Ok(bookmark)
    }

    pub fn has(&self, path: &Path) -> bool {
        self.root.join(path).is_file()
    }

    /// Prepares a file. `None` if it comes out just as it is in the folder, where it then stays.
    pub fn stage<T>(
        &self,
        path: &Path,
        write: impl FnOnce(&File) -> Result<T>,
    ) -> Result<Option<T>> {
        let staged = self.staged(path);
        let file = File::create(&staged)?;
        let outcome = write(&file)?;
        if self.has(path) && are_alike(&staged, &self.root.join(path))? {
            fs::remove_file(staged)?;
            return Ok(None);
        }
        file.sync_all()?;
        Ok(Some(outcome))
    }

    /// The Parquet files that readers would take for parts of the tables.
    pub fn files(&self) -> Result<BTreeSet<PathBuf>> {
        let mut files = BTreeSet::new();
        let mut folders: Vec<PathBuf> = TABLES.iter().map(|table| table.name.into()).collect();
        folders.retain(|folder| self.root.join(folder).is_dir());
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(self.root.join(&folder))? {
                let entry = entry?;
                let path = folder.join(entry.file_name());
                if entry.file_type()?.is_dir() {
                    folders.push(path);
                } else if path.extension().is_some_and(|it| it == "parquet") {
                    files.insert(path);
                }
            }
        }
        Ok(files)
    }

    pub fn commit<'a>(
        self,
        staged: impl Iterator<Item = &'a Path>,
        unwanted: &'a [PathBuf],
        bookmark: &Bookmark,
    ) -> Result<()> {
        let mut touched = BTreeSet::new();
        for path in staged {
            let place = self.root.join(path);
            place.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::rename(self.staged(path), &place)
                .with_context(|| format!("cannot replace {}", place.display()))?;
            touched.extend(path.ancestors().skip(1));
        }
        for path in unwanted {
            let place = self.root.join(path);
            fs::remove_file(&place)
                .with_context(|| format!("cannot remove {}", place.display()))?;
            // This fails, as it should, while the day has other files.
            _ = place.parent().map(fs::remove_dir);
            touched.extend(path.ancestors().skip(1));
        }
        for folder in touched {
            if_present(sync_folder(&self.root.join(folder)))?;
        }
        self.set_bookmark(bookmark)?;
        Ok(fs::remove_dir_all(self.root.join(STAGING))?)
    }

    /// It has no `.parquet`, so no pattern that reads the tables can match it.
    fn staged(&self, path: &Path) -> PathBuf {
        let name = path.with_extension("new").to_string_lossy().replace(['/', '\\'], "_");
        self.root.join(STAGING).join(name)
    }

    fn bookmark(&self) -> Result<Option<Bookmark>> {
        let path = self.root.join(BOOKMARK);
        let read = || anyhow::Ok(serde_json::from_slice(&fs::read(&path)?)?);
        let unreadable = || format!("cannot read {}; export into an empty folder", path.display());
        path.exists().then(read).transpose().with_context(unreadable)
    }

    fn set_bookmark(&self, bookmark: &Bookmark) -> Result<()> {
        let staged = self.staged(Path::new(BOOKMARK));
        let mut file = File::create(&staged)?;
        file.write_all(&serde_json::to_vec(bookmark)?)?;
        file.sync_all()?;
        fs::rename(staged, self.root.join(BOOKMARK))?;
        Ok(sync_folder(&self.root)?)
    }

    /// Someone's own files must not be deleted, and a full export would keep erased players.
    fn require_no_tables(&self) -> Result<()> {
        for entry in fs::read_dir(&self.root)? {
            let path = entry?.path();
            ensure!(
                !TABLES.iter().any(|table| path.file_stem().is_some_and(|it| it == table.name)),
                "{} was not written by --incremental; export into an empty folder",
                path.display()
            );
        }
        Ok(())
    }
}

fn are_alike(one: &Path, other: &Path) -> io::Result<bool> {
    if fs::metadata(one)?.len() != fs::metadata(other)?.len() {
        return Ok(false);
    }
    let bytes = |path| File::open(path).map(|file| BufReader::new(file).bytes());
    for (one, other) in bytes(one)?.zip(bytes(other)?) {
        if one? != other? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Puts the names of its files on disk. Windows has no such call.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
