//! The peer of a new cart: a macroquad game with input, shapes, text and sound. It is compiled, and never run.

use macroquad::audio::{load_sound, play_sound_once};
use macroquad::prelude::*;

#[macroquad::main("Peer")]
async fn main() {
    let catch_sound = load_sound("catch.wav").await.expect("catch.wav is next to the program");
    let mut basket = Rect::new(148.0, 158.0, 24.0, 6.0);
    let mut star = vec2(160.0, 0.0);
    let mut score = 0;
    loop {
        basket.x += 3.0 * (f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left)));
        star.y += 1.0;
        if star.y >= basket.y {
            if basket.contains(star) {
                score += 1;
                play_sound_once(&catch_sound);
            }
            star = vec2(rand::gen_range(20.0, 300.0), 0.0);
        }
        clear_background(DARKBLUE);
        draw_circle(star.x, star.y, 4.0, GOLD);
        draw_rectangle(basket.x, basket.y, basket.w, basket.h, BROWN);
        draw_text(&score.to_string(), 8.0, 16.0, 16.0, WHITE);
        next_frame().await;
    }
}
