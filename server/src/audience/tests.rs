use cupmachine_engine::Random;
use cupmachine_protocol::Event;
use futures::StreamExt;
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::Role;

use super::*;

#[tokio::test]
async fn everyone_hears_what_concerns_them_once_and_in_order() {
    const CONNECTIONS: u64 = 50;
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (mut audience, mut readers) = (Audience::default(), Vec::new());
    for connection in 0..CONNECTIONS {
        let reader = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        readers.push(WebSocketStream::from_raw_socket(reader, Role::Client, None).await);
        let socket = listener.accept().await.unwrap().0.into_split().1;
        let outbox = Arc::new(Outbox::new(Subprotocol::ALL[connection as usize % 4], socket));
        outbox.drain_some().await;
        audience
            .attach(ConnectionId(connection), Listener { outbox, released: oneshot::channel().0 });
    }

    let mut random = Random::seeded(1);
    let mut interests = [Interest::default(); CONNECTIONS as usize];
    let mut expected = vec![Vec::new(); CONNECTIONS as usize];
    let mut batch = Vec::new();
    for id in 0..600 {
        let one = random.below(CONNECTIONS) as usize;
        let topics = [Topics::NONE, Topics::TV, Topics::TV | Topics::CHAT];
        let topics = topics[random.below(3) as usize];
        let table = Some(random.below(4)).filter(|table| *table > 0).map(TableId);
        let (event, interest) = (Event::MatchEnded { id, games: 0 }, Interest { topics, table });
        let about = About { topics, tables: [table, Some(TableId(random.below(9)))] };
        let message = ServerMessage::Event(event.clone());
        batch.push(match random.below(3) {
            0 => {
                interests[one] = interest;
                Delivery::Follow(ConnectionId(one as u64), interest)
            }
            1 => {
                expected[one].push(message.clone());
                Delivery::Send(ConnectionId(one as u64), message.into())
            }
            _ => {
                let hears = |who: &usize| *who == one || interests[*who].meets(about);
                (0..interests.len())
                    .filter(hears)
                    .for_each(|who| expected[who].push(message.clone()));
                Delivery::Publish {
                    players: [Some(ConnectionId(one as u64)), None],
                    about,
                    event: event.into(),
                }
            }
        });
        if random.chance(0.15) {
            audience.deliver(std::mem::take(&mut batch));
        }
    }
    audience.deliver(batch);
    drop(audience);

    for (index, (reader, expected)) in readers.into_iter().zip(expected).enumerate() {
        let frames: Vec<_> =
            reader.take_while(|frame| std::future::ready(frame.is_ok())).collect().await;
        let heard = frames.into_iter().map(|frame| frame.unwrap().into_data());
        let heard =
            heard.map(|frame| Subprotocol::ALL[index % 4].codec().decode_server_message(&frame));
        assert_eq!(heard.map(|message| message.unwrap().unwrap()).collect::<Vec<_>>(), expected);
    }
}
