//! From a job's options to the settings that its pages share.

use std::path::PathBuf;
use std::sync::Arc;

use crate::assets::files::read_bytes;
use crate::assets::logo::read_logo;
use crate::calendar::events::index::EventIndex;
use crate::calendar::month::Month;
use crate::calendar::words::Words;
use crate::color::ink::{ColorMode, Ink};
use crate::draw::style::{Markers, MazeStyle, Style};
use crate::environment::Environment;
use crate::error::{Fault, Result, refuse};
use crate::export::pdf::intent::Profile;
use crate::geometry::primitives::Rect;
use crate::geometry::units::{INCH, Length};
use crate::job::isbn::Isbn;
use crate::job::schema::Job;
use crate::layout::canvas::get_maze_proportion;
use crate::layout::kind::Layout;
use crate::layout::settings::{BookSettings, Brand, CalendarSettings, DocumentSettings, choose_logo};
use crate::layout::theme::Theme;
use crate::pipeline::cover_maze::find_cover_art;
use crate::pipeline::photos::PhotoLibrary;
use crate::print::printer::{BOOK_BLEED, Printer};
use crate::print::settings::PrintSettings;
use crate::text::face::Bundled;
use crate::text::installed::{load_family, load_font_file};
use crate::text::typesetter::Typesetter;
use crate::warning::{Warning, WarningLog};

const PRINT_DPI: f64 = 300.0;
const SCREEN_DPI: f64 = 96.0;

pub fn list_months(job: &Job) -> Vec<Month> {
    let year = job.year.filter(|_| job.layout.is_some_and(Layout::has_months));
    year.map_or_else(Vec::new, |year| Month::sequence(year, job.first_month.unwrap_or(1), job.months.unwrap_or(12)))
}

pub fn load_profile(environment: &dyn Environment, job: &Job) -> Result<Option<Profile>> {
    let Some(path) = &job.icc else { return Ok(None) };
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    let profile = Profile::new(read_bytes(environment, path)?, name, job.pdf_date.unwrap_or_default())
        .map_err(|problem| Fault::in_file(path, problem))?;
    if job.color_mode.is_some_and(|mode| mode != profile.color_mode && mode != ColorMode::Grey) {
        refuse!("color-mode", "--color-mode differs from the colours of the --icc profile; leave it out");
    }
    Ok(Some(profile))
}

pub fn get_theme(job: &Job) -> Theme {
    job.theme.unwrap_or(if job.printer == Some(Printer::Kdp) { Theme::Mono } else { Theme::Studio })
}

fn get_bare_dpi(job: &Job) -> f64 {
    job.dpi.map_or(if job.cell.is_some_and(Length::is_physical) { PRINT_DPI } else { SCREEN_DPI }, f64::from)
}

fn get_page_dpi(job: &Job) -> f64 {
    if !job.layout.is_some_and(Layout::is_paged) { get_bare_dpi(job) } else { job.dpi.map_or(PRINT_DPI, f64::from) }
}

pub fn build_maze_style(job: &Job) -> Result<MazeStyle> {
    for (flag, ink) in
        [("wall-color", &job.wall_color), ("accent", &job.accent), ("solution-color", &job.solution_color)]
    {
        if ink.as_ref().is_some_and(Ink::is_transparent) {
            refuse!(flag, "only --background can be transparent; give --{flag} a colour");
        }
    }
    let [cell, wall] = [job.cell, job.wall].map(|length| length.map(|length| length.points(get_page_dpi(job))));
    if cell == Some(0.0) || wall == Some(0.0) {
        refuse!("cell", "--cell and --wall must be more than 0");
    }
    if let (Some(pitch), Some(thickness)) = (job.cell, job.wall)
        && wall >= cell
    {
        refuse!("cell", "walls of {thickness} leave no corridor in cells of {pitch}; make --cell larger than --wall");
    }
    let background = Some(job.background.clone().unwrap_or(Ink::WHITE)).filter(|ink| !ink.is_transparent());
    let paper = background.as_ref().unwrap_or(const { &Ink::WHITE });
    let wall_ink = job.wall_color.clone().unwrap_or_else(|| MazeStyle::ink_on(paper));
    if background.is_some() && wall_ink.rgb == paper.rgb {
        refuse!(
            "wall-color",
            "the walls have the background's colour and would not show; change --wall-color or --background"
        );
    }
    // A theme's accent is chosen for white paper, and would sink into a dark ground.
    let themed = get_theme(job)
        .data()
        .accent
        .clone()
        .map(|accent| if paper.lightness() < 0.3 { accent.tint(0.65, &Ink::WHITE) } else { accent });
    let has_markers = job.markers != Some(Markers::None) && !job.layout.is_some_and(Layout::is_paged);
    for (option, ink) in
        [("accent", job.accent.as_ref().filter(|_| has_markers)), ("solution-color", job.solution_color.as_ref())]
    {
        if background.is_some() && ink.is_some_and(|ink| ink.is_lost_on(paper)) {
            refuse!(option, "--{option} cannot be seen against the background; change it or --background");
        }
    }
    Ok(MazeStyle {
        style: job.style.unwrap_or(if job.is_for_children() { Style::Rounded } else { get_theme(job).data().style }),
        is_for_children: job.is_for_children(),
        markers: job.markers.unwrap_or_default(),
        cell,
        wall,
        accent: job.accent.clone().or(themed).unwrap_or_else(|| wall_ink.clone()),
        route_ink: job.solution_color.clone(),
        has_own_wall_ink: job.wall_color.is_some(),
        is_line_art: get_theme(job).data().accent.is_none(),
        end_pictures: [None, None],
        wall_ink,
        background,
    })
}

/// `faces` are used where the job names no font.
pub fn build_typesetter(environment: &Arc<dyn Environment>, job: &Job, faces: [Bundled; 3]) -> Result<Typesetter> {
    let chosen = job.font.as_ref().map(|font| {
        if !environment.is_file(font) && font.extension().is_none() {
            return load_family(&**environment, &font.to_string_lossy());
        }
        load_font_file(read_bytes(&**environment, font)?)
            .ok_or_else(|| Fault::in_file(font, "not a whole TTF or OTF font with outlines"))
    });
    let locale = job.locale.clone().unwrap_or_default();
    Ok(Typesetter::new(environment.clone(), chosen.transpose()?, faces)
        .with_region(locale.language(), locale.country()))
}

fn build_print_settings(job: &Job, profile: Option<&Profile>) -> Result<PrintSettings> {
    let printer = job.printer.unwrap_or_default();
    let (width, height) = job.paper.as_ref().map_or((0.0, 0.0), |paper| (paper.width, paper.height));
    let trim = if job.landscape == Some(true) {
        Rect::new(0.0, 0.0, width.max(height), width.min(height))
    } else {
        Rect::new(0.0, 0.0, width, height)
    };
    // KDP requires bleed wherever ink reaches the edge.
    let has_background =
        job.month.values().chain([job]).filter_map(|job| job.background.as_ref()).any(|ink| ink.rgb != [255; 3]);
    let bleed = job
        .bleed
        .map_or(if printer == Printer::Kdp && has_background { BOOK_BLEED } else { printer.rules().bleed }, |bleed| {
            bleed.points(get_page_dpi(job))
        });
    if bleed > INCH {
        refuse!("bleed", "the limit for --bleed is 1in; printers ask for 3mm or 0.125in");
    }
    // One ink is only the default: a colour that the user asks for is printed.
    let has_color = |job: &Job| {
        let inks = [&job.wall_color, &job.background, &job.accent, &job.solution_color];
        job.theme.is_some_and(|theme| theme.data().accent.is_some())
            || inks.into_iter().flatten().any(|ink| ink.rgb != [ink.rgb[0]; 3])
    };
    let colored = get_theme(job).data().accent.is_some() || job.month.values().chain([job]).any(has_color);
    let usual = match printer.rules().color_mode {
        ColorMode::Grey if colored => ColorMode::Rgb,
        ColorMode::Rgb if !colored => ColorMode::Grey,
        mode => mode,
    };
    Ok(PrintSettings {
        printer,
        trim,
        bleed,
        stock: job.stock.unwrap_or_default(),
        crop_marks: job.crop_marks.unwrap_or(printer.rules().crop_marks),
        color_mode: job.color_mode.or(profile.map(|profile| profile.color_mode)).unwrap_or(usual),
        hangs: job.layout.is_some_and(Layout::has_months),
    })
}

pub fn build_document_settings(
    environment: &Arc<dyn Environment>,
    job: &Job,
    event_index: EventIndex,
    profile: Option<&Profile>,
    photos: &PhotoLibrary,
    warnings: &WarningLog,
) -> Result<DocumentSettings> {
    let load_logo = |path: &Option<PathBuf>| {
        path.as_ref()
            .map(|path| {
                read_logo(environment, path, job.printer.unwrap_or_default().rules().is_flat, warnings).map(Arc::new)
            })
            .transpose()
    };
    let (layout, locale) = (job.layout.unwrap_or(Layout::Maze), job.locale.clone().unwrap_or_default());

    let faces = if job.is_for_children() && job.theme.is_none() { Theme::Studio } else { get_theme(job) }.data().faces;
    let settings = DocumentSettings {
        layout,
        solution: job.solution.unwrap_or(layout.traits().default_solution),
        theme: get_theme(job),
        maze_style: build_maze_style(job)?,
        print: build_print_settings(job, profile)?,
        margin: job.margin.map(|margin| margin.points(get_page_dpi(job))),
        dpi: get_page_dpi(job),
        bare_dpi: get_bare_dpi(job),
        canvas_proportion: job.canvas.map_or(1.0, |canvas| {
            get_maze_proportion(canvas.0, job.title.is_some() || job.caption.is_some() || job.logo.is_some())
        }),
        typesetter: Arc::new(build_typesetter(environment, job, faces)?),
        is_illustrated: job.is_illustrated(),
        title: job.title.clone(),
        brand: Brand {
            logos: [load_logo(&job.logo)?, load_logo(&job.logo_dark)?],
            logo_size: job.logo_size.map(|size| size.points(get_page_dpi(job))),
            logo_position: job.logo_position.unwrap_or_default(),
            footer: job.footer.clone(),
            qr_pattern: job.qr.clone(),
            cover_photo: photos.load_photo(&**environment, job.cover_photo.as_ref().or(job.photo.first()))?,
            has_cover_art: find_cover_art(job).is_some(),
            has_back_cover: job.back_cover == Some(true),
        },
        words: Words::new(locale.language(), &job.words),
        calendar: CalendarSettings {
            week_start: job.week_start.unwrap_or(locale.week_start()),
            week_numbers: job.week_numbers == Some(true),
            event_index: Arc::new(event_index),
            months: list_months(job),
            pictures: Vec::new(),
            moon_zone: job.time_zone.or(job.system_time_zone).filter(|_| job.moon_phases == Some(true)),
        },
        book: BookSettings {
            per_page: job.per_page.unwrap_or(1) as usize,
            blank_backs: job.blank_backs == Some(true),
            is_listed: job.list.is_some(),
            subtitle: job.subtitle.clone().or_else(|| job.caption.clone()),
            author: job.author.clone(),
            isbn: job.isbn.as_ref().map(Isbn::to_string),
            blurb: job.blurb.clone(),
            year: job.year,
        },
        solutions_per_page: job.solutions_per_page.map(|count| count as usize),
        seed: job.seed.unwrap_or_default(),
        locale,
    };
    for background in
        job.month.values().filter_map(|month| month.background.as_ref()).chain([settings.maze_style.paper()])
    {
        let path = choose_logo([job.logo.as_ref(), job.logo_dark.as_ref()], background);
        if let Some(path) =
            path.filter(|_| settings.brand.get_logo(background).is_some_and(|logo| logo.is_lost_on(background)))
        {
            warnings.add(Warning::InvisibleLogo(path.clone()));
        }
    }
    let trim = settings.print.trim;
    if layout.is_paged() && settings.margin.is_some_and(|margin| margin > trim.width().min(trim.height()) / 4.0) {
        refuse!("margin", "that --margin leaves too little of the page; keep it under a quarter of the paper's width");
    }
    Ok(settings)
}
