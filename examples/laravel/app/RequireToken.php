<?php

namespace App;

use Closure;
use Illuminate\Http\Request;
use Symfony\Component\HttpFoundation\Response;

class RequireToken
{
    public function handle(Request $request, Closure $next): Response
    {
        $token = (string) config('app.token');
        abort_unless($token !== '' && hash_equals($token, (string) $request->bearerToken()), 401, 'Wrong token.');

        return $next($request);
    }
}
