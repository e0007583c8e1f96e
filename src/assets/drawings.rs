//! The bundled drawings.

pub struct BundledDrawing {
    pub name: &'static str,
    pub svg: &'static str,
    /// The colour of a page's headings, and of the panel behind the drawing.
    pub accent: [u8; 3],
    pub panel: [u8; 3],
    /// The emoji at the start and the finish of a children's puzzle.
    pub ends: [&'static str; 2],
    /// That puzzle's caption in English.
    pub task: &'static str,
}

macro_rules! drawings {
    ($($name:literal $accent:literal $panel:literal $start:literal $finish:literal $task:literal;)*) => {
        [$(BundledDrawing {
            name: $name,
            svg: include_str!(concat!("../../art/", $name, ".svg")),
            accent: split_rgb($accent),
            panel: split_rgb($panel),
            ends: [$start, $finish],
            task: $task,
        }),*]
    };
}

const fn split_rgb(number: u32) -> [u8; 3] {
    [(number >> 16) as u8, (number >> 8) as u8, number as u8]
}

/// The first twelve are the months of the northern hemisphere.
pub static DRAWINGS: [BundledDrawing; 24] = drawings! {
    "snowman" 0x1f5fa8 0xcfe3f6 "🐧" "🧣" "Help the penguin find its scarf";
    "teapot" 0xb0305c 0xeadcf7 "🐁" "🍰" "Help the mouse find the cake";
    "umbrella" 0x0f7b83 0xd2eeea "🐌" "🌈" "Help the snail reach the rainbow";
    "tulip" 0xb52a62 0xfdf0c4 "🐝" "🌼" "Help the bee find the flower";
    "butterfly" 0x6a3fb0 0xdff1d3 "🐛" "🍃" "Help the caterpillar find the leaves";
    "strawberry" 0xc2222f 0xffe6d2 "🐞" "🍓" "Help the ladybird find the berry";
    "fish" 0x0b67a3 0xcdecf5 "🦀" "🐚" "Help the crab find the shell";
    "sailboat" 0xc8441c 0xd2f0e6 "🐬" "🏝" "Help the dolphin reach the island";
    "apple" 0x2c7431 0xe8f1c9 "🐛" "🍏" "Help the caterpillar find the apple";
    "owl" 0x7a3d8f 0xe9def3 "🦉" "🌙" "Help the owl fly to the moon";
    "fox" 0xb4470f 0xdfe9d5 "🐿" "🌰" "Help the squirrel find the nut";
    "penguin" 0x274b8f 0xfde0d8 "🐧" "🐟" "Help the penguin find the fish";
    "cat" 0xb85a10 0xdcecf7 "🐈" "🧶" "Help the cat find the wool";
    "rocket" 0x3b3f9e 0xe0e0f8 "🚀" "🪐" "Help the rocket reach the planet";
    "turtle" 0x24743d 0xd7f0ee "🐢" "🥬" "Help the turtle find the lettuce";
    "car" 0xc22a2a 0xfdeec6 "🚗" "🏠" "Help the car get home";
    "whale" 0x14609e 0xd5f1f0 "🐙" "🐚" "Help the octopus find the shell";
    "mushroom" 0xb8292b 0xe3f0d2 "🦔" "🍄" "Help the hedgehog find the mushroom";
    "elephant" 0x4b58a3 0xfde7d4 "🐘" "🥜" "Help the elephant find the peanuts";
    "ice-cream" 0xbd2f6d 0xd9f2ea "🐒" "🍌" "Help the monkey find the banana";
    "dinosaur" 0x2b7a3a 0xfdebcb "🦕" "🥚" "Help the dinosaur find its egg";
    "balloon" 0xc23a2a 0xd6ebf9 "🐦" "🌳" "Help the bird reach the tree";
    "snail" 0x9a4a12 0xe0f1d6 "🐌" "🥬" "Help the snail find the lettuce";
    "train" 0x1d6a86 0xfbe8cf "🐕" "🦴" "Help the dog find the bone";
};

pub fn find_drawing(name: &str) -> Option<&'static BundledDrawing> {
    DRAWINGS.iter().find(|drawing| drawing.name.eq_ignore_ascii_case(&name.trim().replace([' ', '_'], "-")))
}
