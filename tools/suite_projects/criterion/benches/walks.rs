use criterion::{black_box, criterion_group, criterion_main, Criterion};

fn walks(c: &mut Criterion) {
    c.bench_function("edited", |b| b.iter(|| walk::edited(black_box(1))));
    c.bench_function("steady", |b| b.iter(|| walk::steady(black_box(1))));
}

criterion_group!(benches, walks);
criterion_main!(benches);
